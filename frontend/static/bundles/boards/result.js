import{C as o}from"../chunks/chunk-A6Z6NWLG.js";o();
//# sourceMappingURL=result.js.map

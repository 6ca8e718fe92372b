import{C as o}from"../chunks/chunk-X2YKUTJR.js";o();
//# sourceMappingURL=result.js.map

import{a}from"./chunk-MISS6KZP.js";import"./chunk-A6Z6NWLG.js";export{a as celebrate};
//# sourceMappingURL=celebration-XGL3EQB7.js.map

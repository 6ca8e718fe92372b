import{C as o}from"../chunks/chunk-VFVJ75CJ.js";o();
//# sourceMappingURL=result.js.map

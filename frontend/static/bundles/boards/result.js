import{T as o}from"../chunks/chunk-M2GKAFX7.js";o();
//# sourceMappingURL=result.js.map

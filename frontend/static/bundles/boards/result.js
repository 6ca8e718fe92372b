import{T as o}from"../chunks/chunk-ARDMD37G.js";o();
//# sourceMappingURL=result.js.map

import{R as o,T as r}from"../chunks/chunk-WDRVTM7L.js";var t=r(document);t&&o(document,t);
//# sourceMappingURL=result.js.map

import{R as o,S as r}from"../chunks/chunk-APPO73P2.js";var t=r(document);t&&o(document,t);
//# sourceMappingURL=result.js.map

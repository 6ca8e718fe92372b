import{R as o,S as r}from"../chunks/chunk-UBK2A53N.js";var t=r(document);t&&o(document,t);
//# sourceMappingURL=result.js.map

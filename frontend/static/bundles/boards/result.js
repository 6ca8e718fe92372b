import{T as o,U as r}from"../chunks/chunk-UB5XGDC5.js";var t=r(document);t&&o(document,t);
//# sourceMappingURL=result.js.map

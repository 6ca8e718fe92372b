import{T as o,U as r}from"../chunks/chunk-G3N3V6IK.js";var t=r(document);t&&o(document,t);
//# sourceMappingURL=result.js.map

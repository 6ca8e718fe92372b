import{B as o,D as r}from"../chunks/chunk-GWBAGMIH.js";var t=r(document);t&&o(document,t);
//# sourceMappingURL=result.js.map

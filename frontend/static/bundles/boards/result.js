import{S as o,T as r}from"../chunks/chunk-IRH43VLV.js";var t=r(document);t&&o(document,t);
//# sourceMappingURL=result.js.map

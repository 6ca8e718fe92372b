import{r}from"../chunks/chunk-IRH43VLV.js";r();
//# sourceMappingURL=pictures.js.map

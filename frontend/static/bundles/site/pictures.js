import{r}from"../chunks/chunk-UBK2A53N.js";r();
//# sourceMappingURL=pictures.js.map

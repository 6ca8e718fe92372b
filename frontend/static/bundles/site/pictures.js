import{r}from"../chunks/chunk-M2GKAFX7.js";r();
//# sourceMappingURL=pictures.js.map

import{r}from"../chunks/chunk-AHIIXF54.js";r();
//# sourceMappingURL=pictures.js.map

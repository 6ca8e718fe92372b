import{r}from"../chunks/chunk-OWHYAYFY.js";r();
//# sourceMappingURL=pictures.js.map

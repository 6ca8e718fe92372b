import{r}from"../chunks/chunk-GWBAGMIH.js";r();
//# sourceMappingURL=pictures.js.map

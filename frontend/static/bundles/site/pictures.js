import{r}from"../chunks/chunk-WDRVTM7L.js";r();
//# sourceMappingURL=pictures.js.map

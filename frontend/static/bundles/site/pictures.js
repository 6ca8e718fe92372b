import{r}from"../chunks/chunk-ARDMD37G.js";r();
//# sourceMappingURL=pictures.js.map

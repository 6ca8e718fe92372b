import{r}from"../chunks/chunk-APPO73P2.js";r();
//# sourceMappingURL=pictures.js.map

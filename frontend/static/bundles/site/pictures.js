import{r}from"../chunks/chunk-G3N3V6IK.js";r();
//# sourceMappingURL=pictures.js.map

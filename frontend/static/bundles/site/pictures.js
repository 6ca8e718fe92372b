import{r}from"../chunks/chunk-UB5XGDC5.js";r();
//# sourceMappingURL=pictures.js.map

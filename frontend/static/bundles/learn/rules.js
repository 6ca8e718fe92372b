import{n as m}from"../chunks/chunk-X2IY4M7M.js";import{r as o,t}from"../chunks/chunk-AHIIXF54.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map

import{n as m}from"../chunks/chunk-5WU72UYH.js";import{r as o,t}from"../chunks/chunk-UBK2A53N.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map

import{n as m}from"../chunks/chunk-P7JTRYUP.js";import{r as o,t}from"../chunks/chunk-OWHYAYFY.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map

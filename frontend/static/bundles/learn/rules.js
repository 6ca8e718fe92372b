import{m}from"../chunks/chunk-JXDHSGDD.js";import{r as o,t}from"../chunks/chunk-ARDMD37G.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map

import{n as m}from"../chunks/chunk-HMV5KOR4.js";import{r as o,t}from"../chunks/chunk-GWBAGMIH.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map

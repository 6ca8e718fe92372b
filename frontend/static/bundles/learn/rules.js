import{m}from"../chunks/chunk-SYNG6UQT.js";import{r as o,t}from"../chunks/chunk-M2GKAFX7.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map

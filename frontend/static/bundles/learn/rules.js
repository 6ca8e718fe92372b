import{m}from"../chunks/chunk-EB7WI2US.js";import{r as o,t}from"../chunks/chunk-G3N3V6IK.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map

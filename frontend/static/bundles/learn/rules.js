import{m}from"../chunks/chunk-E5V2ZCZL.js";import{r as o,t}from"../chunks/chunk-UB5XGDC5.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map

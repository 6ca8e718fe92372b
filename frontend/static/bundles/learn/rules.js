import{m}from"../chunks/chunk-W6X32UDE.js";import{a as t,ha as o}from"../chunks/chunk-UE5QP35J.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map

import{O as o,ia as t}from"../chunks/chunk-AHIIXF54.js";var m={onMessage({type:r,calls:i}){r==="calls"&&(i.length||document.querySelector("[data-call]"))&&t()},onConnection(){}};new o("/ws/leagues/calls",m,{pings:!1});
//# sourceMappingURL=calls.js.map

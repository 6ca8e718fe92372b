import{O as o,Z as t}from"../chunks/chunk-WDRVTM7L.js";var m={onMessage({type:r,calls:i}){r==="calls"&&(i.length||document.querySelector("[data-call]"))&&t()},onConnection(){}};new o("/ws/leagues/calls",m,{pings:!1});
//# sourceMappingURL=calls.js.map

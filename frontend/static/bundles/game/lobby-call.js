import{a as i,b as m,z as p}from"../chunks/chunk-UE5QP35J.js";var r=i(document,"[data-lobby-call]");new p(`/ws/races/${r.dataset.lobbyCall}`,{onMessage(o){if(o.type!=="race")return;let t=o.phase==="lobby"&&o.racers.find(({present:e})=>e);r.hidden=!t,m(i(r,"bdi"),t?t.name:"")},onConnection(){}},{pings:!1});
//# sourceMappingURL=lobby-call.js.map

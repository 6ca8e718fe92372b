function n(o,t,E){let R=Math.min(t*60,E-3500);setTimeout(()=>location.replace(o),Math.random()*R)}export{n as a};
//# sourceMappingURL=chunk-VCDBKXWC.js.map

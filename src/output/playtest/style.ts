export const STYLE = `
:root{--ink:#1b2030;--soft:#5b6377;--line:#dfe2ea;--own:#4553d8;font:15px/1.4 system-ui,sans-serif;color:var(--ink);background:#f2f3f7;print-color-adjust:exact}
*{box-sizing:border-box;margin:0}
main{display:grid;grid-template-columns:minmax(0,1fr);gap:16px;max-width:1060px;margin:auto;padding:24px 16px;overflow-wrap:anywhere}
h1{font-size:26px}
h2{font-size:18px}
h3{font-size:15px}
header p,small,.note,.legend,.axis,thead{color:var(--soft)}
small,.note,.legend,thead{font-size:13px;font-weight:400}
section{display:grid;grid-template-columns:minmax(0,1fr);align-content:start;gap:10px;padding:16px 18px;border:1px solid var(--line);border-radius:10px;background:#fff}
.pair,.figures{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,300px),1fr));gap:16px}
.figures{gap:20px 32px}
ul{display:grid;gap:4px;padding-left:18px}
.expected{padding:0;list-style:none}
.expected li{display:flex;align-items:baseline;gap:8px}
.expected b{flex:none;width:72px;border-radius:4px;background:var(--line);font-size:13px;text-align:center}
.expected .met{background:#e1f4ea;color:#11643c}
.expected .failed{background:#c0263a;color:#fff}
table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:4px 14px 4px 0;text-align:left;font-weight:400;overflow-wrap:break-word}
tbody tr{border-top:1px solid var(--line)}
tbody th{font-weight:600}
.charted td:last-child{width:45%;padding-right:6px}
.own{background:var(--own)}
.other{border:1.5px solid var(--soft);background:#fff}
.legend{display:flex;flex-wrap:wrap;gap:2px 18px}
.legend i{display:inline-block;width:10px;height:10px;margin-right:6px;border-radius:50%}
.axis{display:flex;justify-content:space-between}
.bars{display:grid;gap:2px}
.bars i{height:10px;border-radius:2px}
.intervals,.intervals div{position:relative}
.intervals div{height:13px}
.intervals :is(b,i,u){position:absolute}
.intervals u{top:-5px;bottom:-5px;border-left:1px dashed var(--soft)}
.intervals b{top:5px;height:3px;background:#9aa1b4}
.intervals i{top:1px;width:11px;height:11px;margin-left:-5px;border-radius:50%}
figcaption{margin-bottom:8px;color:var(--soft)}
figcaption b{margin-right:4px;color:var(--ink)}
.histogram{display:flex;justify-content:center;gap:2px;height:120px;margin-bottom:20px;border-bottom:1px solid var(--soft)}
.histogram div{position:relative;display:flex;flex:1;align-items:end;min-width:0;max-width:64px}
.histogram i{flex:1;min-height:1px;border-radius:2px 2px 0 0}
.histogram span{position:absolute;top:100%;left:50%;translate:-50% 2px;color:var(--soft);font-size:12px;white-space:nowrap}
summary{color:var(--own);cursor:pointer}
.log .heading{margin-top:6px;font-weight:700}
.log .move{padding-left:16px}
.log .effect{padding-left:32px;color:var(--soft)}
.picture{overflow-x:auto}
.picture>svg{display:block;width:100%;min-width:720px;height:auto}
@media (width<560px){
section{padding:14px 12px}
.charted tr{display:flex;flex-wrap:wrap;align-items:baseline}
.charted tr>:first-child{flex:1}
.charted td:last-child{width:100%;padding-top:0}
.charted small{display:block}
.intervals u{top:0}
}
`;

import{At as e,Gt as t,Y as n,st as r}from"./index-bhhhZJOD.js";import{at as i,dt as a}from"./list-Cnl2sUuH.js";import{n as o}from"./row-ClRyx4lX.js";var s={name:`external-link`,size:24,node:[[`path`,{d:`M15 3h6v6`,key:`1q9fwt`}],[`path`,{d:`M10 14 21 3`,key:`gplh6r`}],[`path`,{d:`M18 13v6a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2h6`,key:`a6xqqp`}]]};s.node;var c=e(s),l=t();function u({report:e}){let t=i();return l.jsxs(o,{children:[`Shared `,l.jsx(a,{instant:e.createdAt,now:t}),` by`,` `,e.mine?`you`:l.jsx(`bdi`,{children:e.creatorName}),` · `,e.timeZone.replaceAll(`_`,` `)]})}function d({url:e,subject:t}){return l.jsxs(`a`,{href:e,target:`_blank`,rel:`noreferrer`,"aria-label":t&&`Open: ${t}`,className:r({size:`small`}),children:[`Open `,l.jsx(c,{className:`size-3.5 text-ink-subtle`})]})}var f=n(`
  query SharedReports($linkId: ID, $tag: String) {
    sharedReports(linkId: $linkId, tag: $tag) {
      id url linkId shortUrl tag paused timeZone creatorName mine createdAt
    }
  }
`),p=n(`
  mutation RevokeSharedReport($id: ID!) {
    payload: sharedReportRevoke(id: $id) { userErrors { field message } }
  }
`),m=`Its address stops working at once, for everybody. Sharing again makes a new one.`;export{u as a,d as i,p as n,m as r,f as t};
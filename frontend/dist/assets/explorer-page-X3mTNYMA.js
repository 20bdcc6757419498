import{At as e,Dt as t,Gt as n,M as r,Mt as i,S as a,T as o,Yt as s,at as c,ct as l,gt as u,j as d,mt as f,o as p,qt as m}from"./index-bhhhZJOD.js";import{t as h}from"./use-reload-session-BbCHF2bc.js";import{t as g}from"./arrow-left-C9hW85YJ.js";import{t as _}from"./loading-state-DOTgkgpY.js";import{Bt as v,St as y,Tt as b,bt as x,ht as S,pt as C,wt as w}from"./list-Cnl2sUuH.js";import{n as T}from"./text-field-C5ppvAH6.js";import{n as E,r as D,t as O}from"./api-frame-CzgizB1d.js";import{t as k}from"./select-field-CrkEVgpA.js";var A={name:`play`,size:24,node:[[`path`,{d:`M5 5a2 2 0 0 1 3.008-1.728l11.997 6.998a2 2 0 0 1 .003 3.458l-12 7A2 2 0 0 1 5 19z`,key:`10ikf1`}]]};A.node;var j=e(A),M={name:`square`,size:24,node:[[`rect`,{width:`18`,height:`18`,x:`3`,y:`3`,rx:`2`,key:`afitv7`}]]};M.node;var N=e(M),P=s(m(),1);function F(e){return e?{Authorization:e}:d(r.get())}function I(e,n,r){return fetch(t(document.baseURI).endpoint,{method:`POST`,credentials:n?`omit`:`same-origin`,headers:{accept:`application/graphql-response+json, application/json`,"content-type":`application/json`,...F(n)},body:JSON.stringify(e),signal:r})}var L=`
  query Reference {
    __schema {
      types {
        name kind description
        fields { name description type { ...Ref } args { ...Input } }
        inputFields { ...Input }
        enumValues { name description }
      }
    }
  }
  fragment Input on __InputValue { name description defaultValue type { ...Ref } }
  fragment Ref on __Type {
    kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name } } } } }
  }`;async function R(){let{data:e}=await(await I({query:L})).json();if(!e)throw Error(`introspection was refused`);return e.__schema.types.filter(({name:e})=>!e.startsWith(`__`)).map(({fields:e,inputFields:t,enumValues:n,...r})=>({...r,members:[e,t,n].flatMap(e=>e??[])})).sort((e,t)=>e.name.localeCompare(t.name))}function z({kind:e,name:t,ofType:n}){return n?e===`LIST`?`[${z(n)}]`:`${z(n)}!`:t??``}function B({name:e,ofType:t}){return t?B(t):e??``}var V=n();function H({type:e,onOpen:t}){return V.jsxs(`div`,{className:`p-4`,children:[V.jsxs(`h3`,{className:`flex items-baseline justify-between gap-2`,children:[V.jsx(`button`,{type:`button`,className:`truncate rounded-sm font-mono font-semibold`,onClick:()=>t(e.name),children:e.name}),` `,V.jsx(`span`,{className:`shrink-0 text-caption text-ink-subtle`,children:e.kind.replace(`_`,` `).toLowerCase()})]}),V.jsx(E,{text:e.description}),V.jsx(`ul`,{className:`mt-3 flex flex-col gap-3.5 empty:hidden`,children:e.members.map(e=>V.jsx(U,{member:e,onOpen:t},e.name))})]})}function U({member:e,onOpen:t}){let{name:n,type:r,args:i=[],defaultValue:a,description:o}=e;return V.jsxs(`li`,{children:[V.jsxs(`p`,{className:`wrap-anywhere font-mono text-caption leading-6`,children:[V.jsx(`span`,{className:`font-semibold`,children:n}),r&&V.jsxs(V.Fragment,{children:[`:`,` `,V.jsx(`button`,{type:`button`,className:`rounded-sm text-accent-ink hover:underline`,onClick:()=>t(B(r)),children:z(r)})]}),a&&` = ${a}`]}),V.jsx(E,{text:o}),i.length>0&&V.jsx(`ul`,{"aria-label":`Arguments of ${n}`,className:`mt-1 border-s-2 ps-3 text-ink-muted [&_span]:font-normal`,children:i.map(e=>V.jsx(U,{member:e,onOpen:t},e.name))})]})}var W=[`Query`,`Mutation`,`Subscription`];function G(){let e=P.useRef(null),[t,n]=D(R),[r,i]=P.useState(``),[a,o]=P.useState([]);function s(t){o(t),e.current?.scrollTo(0,0),e.current?.focus({preventScroll:!0})}return V.jsxs(`section`,{"aria-label":`Schema`,className:`card flex min-w-0 flex-col md:col-span-2 xl:col-span-1`,children:[V.jsxs(`div`,{className:`flex h-15 items-center gap-4 border-b px-4`,children:[V.jsx(`h2`,{className:`font-semibold text-lead`,children:`Schema`}),V.jsx(T,{label:`Search the schema`,hideLabel:!0,type:`search`,placeholder:`Search`,value:r,onChange:t=>function(t){i(t),o([]),e.current?.scrollTo(0,0)}(t.target.value)})]}),V.jsxs(`div`,{ref:e,tabIndex:0,className:l(`relative max-h-[70dvh] flex-1 divide-y overflow-auto rounded-b-card`,`-outline-offset-2 xl:max-h-none xl:basis-0`),children:[a.length>0&&V.jsx(`div`,{className:`p-1.5`,children:V.jsxs(c,{variant:`ghost`,size:`small`,onClick:()=>s(a.slice(0,-1)),children:[V.jsx(g,{className:`size-4`}),`Back`]})}),function(){if(!t)return V.jsx(_,{onRetry:n});if(t===`failed`)return V.jsxs(`div`,{className:`flex flex-col items-start gap-3 p-4`,children:[V.jsx(b,{tone:`danger`,children:`The schema could not be loaded.`}),V.jsx(c,{onClick:n,children:`Try again`})]});let e=K(t,r.trim(),a.at(-1));return e.length===0?V.jsx(`p`,{className:`p-4 text-ink-subtle`,children:`Nothing in the schema matches.`}):e.map(e=>V.jsx(H,{type:e,onOpen:e=>e===a.at(-1)||s([...a,e])},e.name))}()]})]})}function K(e,t,n){if(n)return e.filter(({name:e})=>e===n);let r=W.flatMap(t=>e.filter(({name:e})=>e===t));return t?function(e,t){let n=t.toLowerCase().split(/\s+/),r=({name:e,description:t})=>n.every(n=>`${e} ${t??``}`.toLowerCase().includes(n));return e.map(e=>({...e,members:e.members.filter(r)})).filter(e=>e.members.length>0||r(e))}([...r,...e.filter(({name:e})=>!W.includes(e))],t):r}function q({label:e,error:t,onChange:n,...r}){function i(e){if(e.key!==`Enter`||e.ctrlKey||e.metaKey||e.nativeEvent.isComposing)return;let{value:t,selectionStart:n}=e.currentTarget,r=t.slice(0,n).split(`
`).at(-1)??``,i=r.length-r.trimStart().length+(/[{([]\s*$/.test(r)?2:0);document.execCommand(`insertText`,!1,`
${` `.repeat(i)}`)&&e.preventDefault()}return V.jsx(x,{label:e,error:t,children:e=>V.jsx(`textarea`,{...e,wrap:`off`,autoCapitalize:`none`,autoCorrect:`off`,spellCheck:!1,className:l(`rounded-control border border-line-strong bg-surface p-3 font-mono text-lead`,`-outline-offset-1 aria-invalid:border-danger aria-invalid:outline-danger sm:text-caption`),onChange:e=>n(e.target.value),onKeyDown:i,...r})})}var J=[{name:`Who am I?`,query:`query WhoAmI {
  viewer {
    username
  }
  instance {
    publicUrl
    signUp
  }
}`},{name:`Shorten a link`,query:`mutation Shorten($input: LinkCreateInput!) {
  linkCreate(input: $input) {
    created
    link {
      id
      shortUrl
    }
    userErrors {
      field
      message
    }
  }
}`,variables:{input:{url:`example.com/page`,title:`An example`}}},{name:`Search your links`,query:`query Search($filter: LinkFilter) {
  links(first: 10, filter: $filter) {
    totalCount
    nodes {
      shortUrl
      url
      clicks
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}`,variables:{filter:{search:`example`}}},{name:`Clicks by channel`,query:`query Channels {
  links(first: 5, orderBy: MOST_CLICKED) {
    nodes {
      shortUrl
      codes {
        code
        channel
        clicks
      }
    }
  }
}`},{name:`Watch clicks live`,query:`subscription Clicks {
  linkClicks {
    linkId
    clicks
    lastClickedAt
  }
}`}],Y=[{value:``,label:`Examples`},...J.map(({name:e})=>({value:e,label:e}))];function X({listening:e,onRun:t,onStop:n}){let[r,i]=P.useState(J[0].query),[a,o]=P.useState(``),[s,l]=P.useState(``),[u,d]=P.useState(),[p,m]=P.useState({}),h=P.useMemo(()=>function(e){try{return f(e).definitions.flatMap(e=>e.kind===`OperationDefinition`?[{kind:e.operation,name:e.name?.value}]:[])}catch{return[]}}(r),[r]),g=h.find(({name:e})=>e===u)??h[0],_=e?N:j;function y(){let e=function(e){try{let t=JSON.parse(e.trim()||`{}`);return typeof t==`object`&&t&&!Array.isArray(t)?{...t}:void 0}catch{}}(a);if(!e)return m({variables:`Write a JSON object, such as {"first": 10}.`});if(/[^ -~]/.test(s))return m({token:`This is not a token. Copy it again, whole.`});m({}),t({query:r,variables:e,operationName:g?.name},g?.kind,function(e){let t=e.trim().replace(/^bearer\s+/i,``);return t?`Bearer ${t}`:void 0}(s))}return v(`keydown`,e=>{e.key===`Enter`&&(e.ctrlKey||e.metaKey)&&!e.repeat&&(e.preventDefault(),y())}),V.jsxs(w,{label:`Request`,errors:p,onSubmit:e?n:y,className:`card min-w-0`,children:[V.jsxs(`div`,{className:`flex h-15 items-center gap-3 border-b px-4`,children:[V.jsx(`div`,{className:`me-auto`,children:V.jsx(C,{label:`Load an example`,value:``,options:Y,onChange:function(e){let t=J.find(t=>t.name===e);t&&(i(t.query),o(t.variables?JSON.stringify(t.variables,null,2):``),m({}))}})}),V.jsx(`kbd`,{className:`font-sans text-caption text-ink-subtle max-sm:hidden`,children:`Ctrl+Enter`}),V.jsxs(c,{type:`submit`,variant:`primary`,"aria-keyshortcuts":e?void 0:`Control+Enter Meta+Enter`,children:[V.jsx(_,{className:`size-3.5 fill-current`}),e?`Stop`:`Run`]})]}),V.jsxs(`div`,{className:`flex flex-col gap-4 p-4`,children:[V.jsx(q,{label:`Query`,rows:13,value:r,onChange:i}),h.length>1&&V.jsx(k,{label:`Operation to run`,value:g?.name??``,options:h.flatMap(({name:e})=>e?[{value:e,label:e}]:[]),onChange:d}),V.jsx(q,{label:`Variables`,rows:6,placeholder:`{}`,value:a,error:p.variables,onChange:o}),V.jsx(T,{label:`Bearer token`,placeholder:`Optional`,...S,hint:`Without one, requests use your session if you are signed in. It is not stored.`,value:s,error:p.token,onChange:e=>l(e.target.value)})]})]})}function Z({run:e}){let[t]=e.messages,n=P.useRef(null);return P.useEffect(()=>{e.state===`waiting`&&n.current?.scrollIntoView({block:`nearest`})},[e.state]),V.jsxs(`section`,{"aria-label":`Response`,className:`card flex min-h-64 min-w-0 flex-col`,children:[V.jsxs(`div`,{ref:n,className:`flex min-h-15 scroll-mb-48 items-center gap-3 border-b px-4`,children:[V.jsx(`h2`,{className:`me-auto font-semibold text-lead`,children:`Response`}),V.jsx(`p`,{role:`status`,className:`text-end text-caption text-ink-subtle tabular-nums`,children:e.status}),t&&V.jsx(y,{text:t.text,label:`Copy response`})]}),V.jsxs(`div`,{tabIndex:0,className:l(`max-h-[70dvh] flex-1 divide-y overflow-auto rounded-b-card`,`-outline-offset-2 md:max-h-none md:basis-0`),children:[e.messages.map(({id:e,text:t})=>V.jsx(`pre`,{className:`w-max min-w-full p-4 font-mono text-caption`,children:t},e)),!t&&V.jsx(`p`,{className:`p-4 text-ink-subtle`,children:e.state===`listening`?`Nothing has happened yet.`:`The answer appears here.`})]})]})}var Q=50,$=e=>JSON.stringify(e,null,2);function ee(e){try{return $(JSON.parse(e))}catch{return e}}function te(){let[e,n]=P.useState({state:`idle`,status:``,messages:[]}),r=P.useRef(void 0);return P.useEffect(()=>()=>r.current?.abort(),[]),{run:e,start:async function(e,i,a){r.current?.abort(),r.current=new AbortController;let{signal:o}=r.current,s=e=>{o.aborted||n(t=>({...t,...e}))};if(s({state:`waiting`,status:`Running`,messages:[]}),i){let n=[],r=0;return function(e,n,r,i){let a=p({url:t(document.baseURI).socket,connectionParams:F(n),retryAttempts:0,on:{connected:i.onOpen}}).subscribe(e,{next:i.onMessage,complete:()=>i.onEnd(`Ended by the server`),error(e){Array.isArray(e)?(i.onMessage({errors:e}),i.onEnd(`Refused`)):e instanceof CloseEvent?i.onEnd(`Closed with ${e.code} ${e.reason}`):i.onEnd(`The server cannot be reached`)}});r.addEventListener(`abort`,a)}(e,a,o,{onOpen:()=>s({state:`listening`,status:`Listening, newest first`}),onMessage(e){n=[{id:r,text:$(e)},...n].slice(0,Q),r+=1,s({messages:n})},onEnd:e=>s({state:`idle`,status:e})})}let c=performance.now();try{let t=await I(e,a,o),n=ee(await t.text());s({state:`idle`,status:`HTTP ${t.status} in ${Math.round(performance.now()-c)} ms`,messages:[{id:0,text:n}]})}catch{s({state:`idle`,status:`The server cannot be reached`})}},stop:function(){r.current?.abort(),n(e=>({...e,state:`idle`,status:`Stopped`}))}}}function ne({onMutation:e}){let{run:t,start:n,stop:r}=te();return V.jsxs(`div`,{className:`grid gap-4 md:grid-cols-2 xl:grid-cols-[1fr_1fr_24rem]`,children:[V.jsx(X,{listening:t.state===`listening`,onStop:r,onRun:async(t,r,i)=>{await n(t,r===`subscription`,i),r===`mutation`&&e()}}),V.jsx(Z,{run:t}),V.jsx(G,{})]})}var re=i(`/explorer`);function ie(){let{viewer:e}=re.useRouteContext(),n=a(),r=h();return V.jsxs(O,{title:`API explorer`,children:[V.jsxs(`p`,{className:`wrap-anywhere mt-1 mb-5 text-ink-muted`,children:[`Requests go to `,V.jsx(`code`,{className:`text-caption text-ink`,children:t(document.baseURI).endpoint}),` and act on your real links.`,` `,e?`You are signed in as ${e.username}.`:`You are not signed in.`,e&&u.get()&&(n?` The workspace is ${o(n)}.`:` You are not in the workspace of this address.`)]}),V.jsx(ne,{onMutation:r})]})}export{ie as ExplorerPage};
import{Ct as e,Gt as t,M as n,Nt as r,Y as i,Yt as a,Z as o,at as s,dt as c,qt as l,ut as u}from"./index-bhhhZJOD.js";import{Et as d,Tt as f,Wi as p}from"./list-Cnl2sUuH.js";import{a as m,i as h,n as g,r as _,t as v}from"./sign-up-messages-Dr58tn06.js";import{t as y}from"./auth-card-FQJS8Rtt.js";import{i as b,n as x,o as S,r as C,t as w}from"./use-passkey-problem-DLumQIiw.js";var T=a(l(),1),E=i(`
  mutation StartPasskeySignIn {
    payload: passkeySignInStart { options ceremony userErrors { field message } }
  }
`),D=i(`
  mutation FinishPasskeySignIn($ceremony: String!, $response: String!) {
    payload: passkeySignInFinish(ceremony: $ceremony, response: $response) {
      challenge
      user { id }
      userErrors { field message }
    }
  }
`),O=3e5;function k(e,t){let n=u(),[r,i]=T.useState(!1),[a,o]=T.useState();async function s({ceremony:t,answer:r}){i(!0);let a=await n.mutation(D,{ceremony:t,response:JSON.stringify(r)});a.data?.payload.userErrors.length===0?await e(a.data.payload):o(d(a)),i(!1)}let c=T.useEffectEvent(s),l=t&&!r&&!a;return T.useEffect(()=>{if(!l)return;let e=!1;async function t(){if(!await b())return;let t=await n.mutation(E,{});if(e)return;let{value:r}=await x(t,e=>C({optionsJSON:e,useBrowserAutofill:!0}));r&&!e&&await c(r)}t();let r=setInterval(t,O);return()=>{e=!0,clearInterval(r),S.cancelCeremony()}},[n,l]),{prompt:async function(){i(!0),o(void 0);let e=await x(await n.mutation(E,{}),e=>C({optionsJSON:e}));if(e.value)return s(e.value);o(e.failure),i(!1)},busy:r,failure:a}}var A=t();function j({onFinish:e,again:t}){let n=w(),{prompt:r,busy:i,failure:a}=k(e,n===null&&!t);return n===null?A.jsxs(A.Fragment,{children:[a&&A.jsx(f,{tone:`danger`,children:a}),A.jsxs(s,{size:`large`,busy:i,onClick:r,children:[A.jsx(p,{className:`size-4`}),`Sign in with a passkey`]})]}):t&&n&&A.jsx(f,{children:n})}function M({allowsPasswords:e,onFinish:t,next:r,invitation:i,again:a}){let o=e&&(a?.hasPasskey??!0);return A.jsxs(_,{children:[(a?.hasIdentity??!0)&&A.jsx(g,{next:r,invitation:i,again:a&&n.get(),primary:!e}),o&&A.jsx(j,{again:!!a,onFinish:t})]})}var N=i(`
  mutation SignIn($input: SignInInput!) {
    payload: signIn(input: $input) {
      challenge
      user { id }
      userErrors { field message }
    }
  }
`);function P({instance:t,onFinish:n,notice:i,children:a}){let[,s]=c(N),l=v[o(t)]??A.jsxs(A.Fragment,{children:[`New here?`,` `,A.jsx(r,{to:`/sign-up`,search:!0,className:`text-link`,children:`Create an account`})]});return A.jsx(y,{title:`Sign in`,description:`Welcome back to your links.`,footer:l,children:A.jsxs(`div`,{className:`flex flex-col gap-4`,children:[i,t.allowsPasswords&&A.jsx(h,{action:`Sign in`,onSubmit:async function(t){let{data:r,error:i}=await s({input:t});if(r?.payload.userErrors.length!==0)return e(m,r?.payload.userErrors,i);await n(r.payload)}}),t.allowsPasswords&&A.jsx(`p`,{className:`text-balance text-center text-caption text-ink-subtle`,children:t.sendsMail?A.jsx(r,{to:`/forgot`,search:!0,className:`text-link`,children:`Forgot your password?`}):`Forgot your password? Ask this server’s admin for a reset link.`}),a]})})}export{N as n,M as r,P as t};
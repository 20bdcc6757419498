import{J as e,Jt as t,Kt as n,Mt as r,St as i,Wt as a,X as o,it as s,j as c,lt as l,ut as u}from"./index-D3y0F1Vu.js";import{Fi as d,_t as f,vt as p}from"./list-CbMhlAGp.js";import{a as m,i as h,n as g,r as _,t as v}from"./sign-up-messages-C9I8aTcg.js";import{t as y}from"./auth-card-C1g6EMLA.js";import{i as b,n as x,o as S,r as C,t as w}from"./use-passkey-problem-SxHj4jzu.js";var T=t(n(),1),E=e(`
  mutation StartPasskeySignIn {
    payload: passkeySignInStart { options ceremony userErrors { field message } }
  }
`),D=e(`
  mutation FinishPasskeySignIn($ceremony: String!, $response: String!) {
    payload: passkeySignInFinish(ceremony: $ceremony, response: $response) {
      challenge
      user { id }
      userErrors { field message }
    }
  }
`),O=3e5;function k(e,t){let n=l(),[r,i]=T.useState(!1),[a,o]=T.useState();async function s({ceremony:t,answer:r}){i(!0);let a=await n.mutation(D,{ceremony:t,response:JSON.stringify(r)});a.data?.payload.userErrors.length===0?await e(a.data.payload):o(p(a)),i(!1)}let c=T.useEffectEvent(s),u=t&&!r&&!a;return T.useEffect(()=>{if(!u)return;let e=!1;async function t(){if(!await b())return;let t=await n.mutation(E,{});if(e)return;let{value:r}=await x(t,e=>C({optionsJSON:e,useBrowserAutofill:!0}));r&&!e&&await c(r)}t();let r=setInterval(t,O);return()=>{e=!0,clearInterval(r),S.cancelCeremony()}},[n,u]),{prompt:async function(){i(!0),o(void 0);let e=await x(await n.mutation(E,{}),e=>C({optionsJSON:e}));if(e.value)return s(e.value);o(e.failure),i(!1)},busy:r,failure:a}}var A=a();function j({onFinish:e,again:t}){let n=w(),{prompt:r,busy:i,failure:a}=k(e,n===null&&!t);return n===null?A.jsxs(A.Fragment,{children:[a&&A.jsx(f,{tone:`danger`,children:a}),A.jsxs(s,{size:`large`,busy:i,onClick:r,children:[A.jsx(d,{className:`size-4`}),`Sign in with a passkey`]})]}):t&&n&&A.jsx(f,{children:n})}function M({allowsPasswords:e,onFinish:t,next:n,invitation:r,again:i}){let a=e&&(i?.hasPasskey??!0);return A.jsxs(_,{children:[(i?.hasIdentity??!0)&&A.jsx(g,{next:n,invitation:r,again:i&&c.get(),primary:!e}),a&&A.jsx(j,{again:!!i,onFinish:t})]})}var N=e(`
  mutation SignIn($input: SignInInput!) {
    payload: signIn(input: $input) {
      challenge
      user { id }
      userErrors { field message }
    }
  }
`);function P({instance:e,onFinish:t,notice:n,children:a}){let[,s]=u(N),c=v[o(e)]??A.jsxs(A.Fragment,{children:[`New here?`,` `,A.jsx(r,{to:`/sign-up`,search:!0,className:`text-link`,children:`Create an account`})]});return A.jsx(y,{title:`Sign in`,description:`Welcome back to your links.`,footer:c,children:A.jsxs(`div`,{className:`flex flex-col gap-4`,children:[n,e.allowsPasswords&&A.jsx(h,{action:`Sign in`,onSubmit:async function(e){let{data:n,error:r}=await s({input:e});if(n?.payload.userErrors.length!==0)return i(m,n?.payload.userErrors,r);await t(n.payload)}}),e.allowsPasswords&&A.jsx(`p`,{className:`text-balance text-center text-caption text-ink-subtle`,children:e.sendsMail?A.jsx(r,{to:`/forgot`,search:!0,className:`text-link`,children:`Forgot your password?`}):`Forgot your password? Ask this server’s admin for a reset link.`}),a]})})}export{N as n,M as r,P as t};
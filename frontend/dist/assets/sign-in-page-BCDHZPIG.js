import{C as e,K as t,g as n,n as r,q as i,rt as a}from"./index-DaVLs913.js";import{i as o,n as s,r as c,t as l}from"./sign-up-messages-blmVurRY.js";import{r as u}from"./urql.es-CWPq9La6.js";import{t as d}from"./auth-card-5EDPaPbm.js";var f=a(),p=r(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`);function m({instance:t,onSignedIn:r}){let[,a]=u(p),o=l[n(t)]??f.jsxs(f.Fragment,{children:[`New here?`,` `,f.jsx(i,{to:`/sign-up`,search:!0,className:`text-link`,children:`Create an account`})]});return f.jsxs(d,{title:`Sign in`,description:`Welcome back to your links.`,footer:o,children:[f.jsx(s,{action:`Sign in`,onSubmit:async function(t){let{data:n,error:i}=await a({input:t});if(!n?.signIn.user)return e(c,n?.signIn.userErrors,i);await r()}}),f.jsx(`p`,{className:`mt-4 text-balance text-center text-caption text-ink-subtle`,children:`Forgot your password? Ask this server’s admin for a reset link.`})]})}var h=t(`/guest/sign-in`);function g(){let{instance:e}=h.useRouteContext();return f.jsx(m,{instance:e,onSignedIn:o()})}export{g as SignInPage};
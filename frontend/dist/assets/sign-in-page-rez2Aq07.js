import{G as e,K as t,S as n,h as r,n as i,tt as a}from"./index-CEnD0Ma8.js";import{i as o,n as s,r as c,t as l}from"./credentials-form-CY_BELHK.js";import{r as u}from"./urql.es-BA8xIZd7.js";import{t as d}from"./auth-card-CvnipS89.js";var f=a(),p=i(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`);function m({instance:e,onSignedIn:i}){let[,a]=u(p),o=c[r(e)]??f.jsxs(f.Fragment,{children:[`New here?`,` `,f.jsx(t,{to:`/sign-up`,search:!0,className:`text-link`,children:`Create an account`})]});return f.jsxs(d,{title:`Sign in`,description:`Welcome back to your links.`,footer:o,children:[f.jsx(l,{action:`Sign in`,onSubmit:async function(e){let{data:t,error:r}=await a({input:e});if(!t?.signIn.user)return n(s,t?.signIn.userErrors,r);await i()}}),f.jsx(`p`,{className:`mt-4 text-balance text-center text-caption text-ink-subtle`,children:`Forgot your password? Ask this server’s admin for a reset link.`})]})}var h=e(`/guest/sign-in`);function g(){let{instance:e}=h.useRouteContext();return f.jsx(m,{instance:e,onSignedIn:o()})}export{g as SignInPage};
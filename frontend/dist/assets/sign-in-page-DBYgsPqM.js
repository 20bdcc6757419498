import{A as e,C as t,i as n,nt as r,pt as i,rt as a}from"./index-CLFrFelE.js";import{i as o,n as s,r as c,t as l}from"./sign-up-messages-BMH0HLce.js";import{r as u}from"./urql.es-BAZbkrun.js";import{t as d}from"./auth-card-DDX9fz3x.js";var f=i(),p=n(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`);function m({instance:n,onSignedIn:r}){let[,i]=u(p),o=l[t(n)]??f.jsxs(f.Fragment,{children:[`New here?`,` `,f.jsx(a,{to:`/sign-up`,search:!0,className:`text-link`,children:`Create an account`})]});return f.jsxs(d,{title:`Sign in`,description:`Welcome back to your links.`,footer:o,children:[f.jsx(s,{action:`Sign in`,onSubmit:async function(t){let{data:n,error:a}=await i({input:t});if(!n?.signIn.user)return e(c,n?.signIn.userErrors,a);await r()}}),f.jsx(`p`,{className:`mt-4 text-balance text-center text-caption text-ink-subtle`,children:`Forgot your password? Ask this server’s admin for a reset link.`})]})}var h=r(`/guest/sign-in`);function g(){let{instance:e}=h.useRouteContext();return f.jsx(m,{instance:e,onSignedIn:o()})}export{g as SignInPage};
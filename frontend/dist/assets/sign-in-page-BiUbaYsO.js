import{C as e,G as t,W as n,et as r,g as i,r as a}from"./index-BFxOc4ZH.js";import{a as o,i as s,n as c,r as l,t as u}from"./credentials-form-FQiE-HYu.js";import{r as d}from"./urql.es-DjnFd5lo.js";var f=r(),p=a(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`);function m({instance:n,onSignedIn:r}){let[,a]=d(p),o=s[i(n)]??f.jsxs(f.Fragment,{children:[`New here?`,` `,f.jsx(t,{to:`/sign-up`,search:!0,className:`text-link`,children:`Create an account`})]});return f.jsx(l,{title:`Sign in`,description:`Welcome back to your links.`,footer:o,children:f.jsx(u,{action:`Sign in`,onSubmit:async function(t){let{data:n,error:i}=await a({input:t});if(!n?.signIn.user)return e(c,n?.signIn.userErrors,i);await r()}})})}var h=n(`/guest/sign-in`);function g(){let{instance:e}=h.useRouteContext();return f.jsx(m,{instance:e,onSignedIn:o()})}export{g as SignInPage};
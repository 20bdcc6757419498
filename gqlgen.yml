schema:
  - graph/schema/*.graphqls

exec:
  filename: graph/generated/exec.go
  package: generated

model:
  filename: graph/model/models_gen.go
  package: model

# There is no resolver section: the resolvers are written by hand, and the
# compiler checks them against the generated interfaces.
omit_gqlgen_version_in_file_notice: true
omit_root_models: true
skip_mod_tidy: true
skip_validation: true

models:
  ID:
    model:
      - github.com/99designs/gqlgen/graphql.ID
      - github.com/linnetlinks/linnet/graph/model.NumericID
  Time:
    model: github.com/linnetlinks/linnet/graph/model.Time
  Int64:
    model: github.com/99designs/gqlgen/graphql.Int64
  UserError:
    model: github.com/linnetlinks/linnet/graph/model.UserError
  UserErrorCode:
    model: github.com/linnetlinks/linnet/server/fault.Code
  User:
    model: github.com/linnetlinks/linnet/ent.User
  Link:
    model: github.com/linnetlinks/linnet/ent.Link
    fields:
      code: { fieldName: PrimaryCode }
      title: { resolver: true }
      lastClickedAt: { resolver: true }
  LinkClicks:
    model: github.com/linnetlinks/linnet/ent.Link
    fields:
      linkId: { fieldName: ID }
      lastClickedAt: { resolver: true }
  LinkStatus:
    model: github.com/linnetlinks/linnet/server/link.Status
  LinkOrder:
    model: github.com/linnetlinks/linnet/server/link.Order
  LinkConnection:
    model: github.com/linnetlinks/linnet/graph/model.LinkConnection
  LinkEdge:
    model: github.com/linnetlinks/linnet/graph/model.LinkEdge
  PageInfo:
    model: github.com/linnetlinks/linnet/graph/model.PageInfo

package storage

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// builtInLimit is more than the 200,000 ordinary links that an account can import at once.
const builtInLimit = 256 << 20

// Policy works out accounts' limits.
type Policy struct {
	// OpenToStrangers is true if sign-up is open and the server is no trial. Only then is there a built-in limit.
	OpenToStrangers bool
}

// Usage is an account's use and limit, in bytes.
type Usage struct {
	Used int64
	// Limit is 0 if there is none.
	Limit int64
	// HasOwnLimit is false if the account follows the server's default.
	HasOwnLimit bool
}

// ServerDefault is the limit of accounts that have none of their own.
type ServerDefault struct {
	// Limit is 0 if there is none.
	Limit int64
	// BuiltIn is true until an admin sets a default.
	BuiltIn bool
}

// DefaultOf returns the default of the server with this instance row.
func (p Policy) DefaultOf(instance *ent.Instance) ServerDefault {
	switch {
	case instance.StorageLimit != nil:
		return ServerDefault{Limit: *instance.StorageLimit}
	case instance.LimitsStorageByDefault && p.OpenToStrangers:
		return ServerDefault{Limit: builtInLimit, BuiltIn: true}
	default:
		return ServerDefault{BuiltIn: true}
	}
}

// UsageOf returns the usage of an account. The built-in limit is there against strangers, so it spares admins.
func (d ServerDefault) UsageOf(user *ent.User) Usage {
	usage := Usage{Used: max(0, user.StorageBytes), HasOwnLimit: user.StorageLimit != nil}
	switch {
	case usage.HasOwnLimit:
		usage.Limit = *user.StorageLimit
	case !d.BuiltIn || !user.Admin:
		usage.Limit = d.Limit
	}
	return usage
}

// UsagesIn reads the usage of the callers' accounts in a transaction, by owner. A deleted account has none. It takes
// one query, because every creation waits for it. The operator counts as an admin.
func (p Policy) UsagesIn(ctx context.Context, tx *database.Tx, callers ...account.Caller) (map[int64]*Usage, error) {
	ids, isOperator := make([]int64, len(callers)), map[int64]bool{}
	for i, caller := range callers {
		ids[i] = caller.OwnerID()
		isOperator[ids[i]] = caller.Operator
	}
	condition, argument := database.OneOf(tx.Postgres(), "u.id", "$1", ids)
	rows, err := tx.SQL.QueryContext(ctx, `SELECT u.id, u.storage_bytes, u.storage_limit, u.admin,
		i.storage_limit, i.limits_storage_by_default FROM users u, instances i WHERE `+condition, argument)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	usages := make(map[int64]*Usage, len(ids))
	for rows.Next() {
		var (
			user     ent.User
			instance ent.Instance
		)
		err := rows.Scan(&user.ID, &user.StorageBytes, &user.StorageLimit, &user.Admin,
			&instance.StorageLimit, &instance.LimitsStorageByDefault)
		if err != nil {
			return nil, err
		}
		user.Admin = user.Admin || isOperator[user.ID]
		usages[user.ID] = new(p.DefaultOf(&instance).UsageOf(&user))
	}
	return usages, rows.Err()
}

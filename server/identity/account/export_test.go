package account

import "github.com/linnetlinks/linnet/server/platform/database"

// MissRevocations does what the change log does when this process has missed entries.
func (s *Service) MissRevocations() { s.onRevocation(database.Change{All: true}) }

// CredentialsWithStreams returns the size of the stream registry.
func (s *Service) CredentialsWithStreams() int {
	s.streams.mu.Lock()
	defer s.streams.mu.Unlock()
	return len(s.streams.open)
}

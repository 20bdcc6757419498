package certificate

import (
	"encoding/json"
	"maps"
	"slices"
)

// SaveSnapshot writes the certificates and their private keys for the outage snapshot, as one record.
func (s *Service) SaveSnapshot(write func(record any) error) error { return write(s.InUse()) }

// LoadSnapshot serves those certificates until the database has been read.
func (s *Service) LoadSnapshot(record []byte) error {
	var list []PEM
	if err := json.Unmarshal(record, &list); err != nil {
		return err
	}
	return s.Use(list)
}

// InUse returns the certificates that the node serves, with their private keys.
func (s *Service) InUse() (list []PEM) {
	certificates := s.current.Load().certificates
	for _, host := range slices.Sorted(maps.Keys(certificates)) {
		list = append(list, certificates[host].pem)
	}
	return list
}

// Use serves a list from InUse until the database has been read. It makes no query, and nothing is ordered meanwhile.
func (s *Service) Use(list []PEM) error {
	certificates := set{}
	for _, pem := range list {
		certificate, err := parse(pem)
		if err != nil {
			return err
		}
		certificates[pem.Host] = certificate
	}
	s.reloading.Lock()
	defer s.reloading.Unlock()
	if s.current.Load().names == nil {
		s.current.Store(&state{certificates: certificates})
	}
	return nil
}

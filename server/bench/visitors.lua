-- Sends 80% of the requests to the first 20% of the codes. The requests are
-- made beforehand, so that wrk spends its time sending.
local requests, size, sent = {}, 200000, 0

function init()
  local codes = {}
  for code in io.lines("codes") do codes[#codes + 1] = code end
  local hot = #codes / 5
  math.randomseed(1)
  for i = 1, size do
    local n = math.random() < 0.8 and math.random(hot) or math.random(hot + 1, #codes)
    requests[i] = wrk.format("GET", "/" .. codes[n])
  end
end

function request()
  sent = sent + 1
  return requests[sent % size + 1]
end

function done(summary, latency)
  local e = summary.errors
  print(string.format("result %d %d %d %d", summary.requests, summary.duration, latency:percentile(99),
    e.connect + e.read + e.write + e.status + e.timeout))
end

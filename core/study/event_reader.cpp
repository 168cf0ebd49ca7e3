#include "study/event_reader.h"

#include "study/checksum.h"
#include "support/error.h"

#include <algorithm>
#include <future>
#include <thread>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>

namespace warpsmith {
namespace {

constexpr std::size_t batchBytes = 512 << 10;

/// Some consecutive events on their way from the file to the study. It is used again and again,
/// because fresh memory costs more than the decoding.
class Batch {
public:
    /// Takes the rows after `last`, which it moves on, and starts to decode them.
    void start(SQLite::Statement& query, std::int64_t& last, const RereadOf& rereadOf) {
        rows_.clear();
        bodies_.clear();
        while (bodies_.size() + rows_.size() * sizeof(Row) < batchBytes && query.executeStep()) {
            if (query.getColumn(0).getInt64() != ++last) {
                fail("event {} is missing", last);
            }
            const SQLite::Column body = query.getColumn(4);
            const auto* bytes = static_cast<const char*>(body.getBlob());
            rows_.push_back({last, query.getColumn(1).getDouble(), query.getColumn(2).getDouble(),
                             query.getColumn(3).getString(), bodies_.size(),
                             static_cast<std::size_t>(body.getBytes())});
            if (query.getColumnCount() > 5 && !query.isColumnNull(5)) {
                rows_.back().checksum = query.getColumn(5).getInt64();
            }
            bodies_ += std::string_view(bytes, rows_.back().length);
        }
        bodies_.append(EventDecoder::padding, ' ');
        decoded_ = std::async(query.isDone() ? std::launch::deferred : std::launch::async,
                              &Batch::decode, this, std::cref(rereadOf));
    }

    /// Applies the events, if it holds any, once they are decoded.
    void finish(Study& study) {
        if (!decoded_.valid()) {
            return;
        }
        decoded_.get();
        for (std::size_t at = 0; at < events_.size(); ++at) {
            try {
                apply(study, events_[at]);
                if (!rows_[at].intact) { // Last, because any other fault says more.
                    fail("it does not match its checksum");
                }
            } catch (const Error& error) {
                fail("event {}: {}", rows_[at].id, error.what());
            }
        }
    }

private:
    struct Row {
        std::int64_t id = 0;
        double time = 0;
        double workedSeconds = 0;
        std::string kind;
        std::size_t start = 0; ///< Of its body, in `bodies_`.
        std::size_t length = 0;
        std::optional<std::int64_t> checksum;
        bool intact = true;
    };

    void decode(const RereadOf& rereadOf) {
        events_.clear();
        for (Row& row : rows_) {
            const std::string_view text = std::string_view(bodies_).substr(row.start, row.length);
            row.intact = !row.checksum ||
                         row.checksum == eventChecksum(row.time, row.workedSeconds, row.kind, text);
            try {
                events_.push_back({rereadOf
                                       ? decoder_.skim(row.kind, text, rereadOf(row.id, row.time))
                                       : decoder_.decode(row.kind, text),
                                   row.time, row.workedSeconds});
            } catch (const Error& error) {
                fail("event {}: {}", row.id, error.what());
            }
        }
    }

    /// The study copies what it is given, and counters are most of that. So they are moved in
    /// behind it, into a record that nobody shares yet.
    static void apply(Study& study, Event& event) {
        auto* evaluated = std::get_if<event::Evaluated>(&event.body);
        if (evaluated == nullptr) {
            study.apply(event);
            return;
        }
        std::vector<KernelProfile> kernels = std::exchange(evaluated->evaluation.kernels, {});
        study.apply(event);
        const Evaluation& added = study.candidates()[evaluated->candidate].evaluations.back();
        const_cast<Evaluation&>(added).kernels = std::move(kernels);
    }

    std::vector<Row> rows_;
    std::string bodies_;
    EventDecoder decoder_;
    std::vector<Event> events_;
    std::future<void> decoded_; ///< Last, so that it waits for its thread before the rest goes.
};

} // namespace

void applyEvents(SQLite::Database& database, Study& study, const RereadOf& rereadOf) {
    SQLite::Statement query(database, "SELECT * FROM events ORDER BY id");
    std::vector<Batch> ring(std::clamp(std::thread::hardware_concurrency(), 2U, 4U) + 2);
    std::int64_t last = 0;
    std::size_t turn = 0;
    for (; !query.isDone(); ++turn) {
        Batch& batch = ring[turn % ring.size()];
        batch.finish(study);
        batch.start(query, last, rereadOf);
    }
    for (std::size_t left = 0; left < ring.size(); ++left) {
        ring[(turn + left) % ring.size()].finish(study);
    }
    if (study.candidates().empty()) {
        fail("it has no reference");
    }
}

} // namespace warpsmith

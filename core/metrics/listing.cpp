#include "metrics/listing.h"

#include "support/json_fields.h"

namespace warpsmith {
namespace {

void functionFields(const auto& visit, auto& function) {
    visit("symbol", function.symbol);
    visit("name", function.name);
    visit("rows", function.rows);
}

void listingFields(const auto& visit, auto& listing) {
    visit("functions", listing.functions);
    visit("problem", listing.problem);
}

void listingsFields(const auto& visit, auto& listings) {
    visit("ptx", listings.ptx);
    visit("sass", listings.sass);
    visit("method", listings.method);
    visit("needs_run", listings.needsRun);
}

} // namespace

void Listing::cutToLimit() {
    std::size_t room = mostRows;
    for (ListedFunction& function : functions) {
        if (function.rows.size() > room) {
            function.rows.resize(room);
            problem = fmt::format("Only the first {} rows are shown.", mostRows);
        }
        room -= function.rows.size();
    }
}

static void to_json(Json& out, const ListingRow& row) {
    out = Json::array({row.text, row.line, row.offset});
}

static void from_json(const Json& in, ListingRow& row) {
    row = {in.at(0).get<std::string>(), readValue<int>(in.at(1), "rows"),
           readValue<int>(in.at(2), "rows")};
}

static void to_json(Json& out, const ListedFunction& function) {
    functionFields(WriteField{out}, function);
}

static void from_json(const Json& in, ListedFunction& function) {
    functionFields(ReadField{in}, function);
}

static void to_json(Json& out, const Listing& listing) {
    listingFields(WriteField{out}, listing);
}

static void from_json(const Json& in, Listing& listing) {
    listingFields(ReadField{in}, listing);
}

void to_json(Json& out, const Listings& listings) {
    listingsFields(WriteField{out}, listings);
}

void from_json(const Json& in, Listings& listings) {
    listingsFields(ReadField{in}, listings);
}

} // namespace warpsmith

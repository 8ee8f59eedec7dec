#include "storage/exchange/graphs/ftm_schemata.h"

#include "storage/exchange/cell_spellings.h"
#include "storage/exchange/graphs/attribute_type.h"

namespace skein::ftm {

namespace {

constexpr auto edgeSchemata = std::to_array<EdgeSchema>({
    {"Associate", "person", "associate", false},
    {"ContractAward", "contract", "supplier", true},
    {"CourtCaseParty", "party", "case", true},
    {"Debt", "debtor", "creditor", true},
    {"Directorship", "director", "organization", true},
    {"Documentation", "document", "entity", false},
    {"Employment", "employee", "employer", true},
    {"Family", "person", "relative", false},
    {"Membership", "member", "organization", true},
    {"Occupancy", "holder", "post", true},
    {"Ownership", "owner", "asset", true},
    {"Payment", "payer", "beneficiary", true},
    {"ProjectParticipant", "participant", "project", true},
    {"Representation", "agent", "client", true},
    {"Succession", "predecessor", "successor", true},
    {"UnknownLink", "subject", "object", false},
});
constexpr auto nodeSchemata =
    std::to_array<std::string_view>({"Address",  "Airplane",     "Article",      "Assessment",     "Asset",
                                     "Audio",    "BankAccount",  "Call",         "CallForTenders", "Company",
                                     "Contract", "CourtCase",    "CryptoWallet", "Document",       "EconomicActivity",
                                     "Email",    "Event",        "Folder",       "HyperText",      "Identification",
                                     "Image",    "LegalEntity",  "License",      "Mention",        "Message",
                                     "Note",     "Organization", "Package",      "Page",           "Pages",
                                     "Passport", "Person",       "PlainText",    "Position",       "Post",
                                     "Project",  "PublicBody",   "RealEstate",   "Sanction",       "Security",
                                     "Similar",  "Table",        "TaxRoll",      "Trip",           "UserAccount",
                                     "Vehicle",  "Vessel",       "Video",        "Workbook"});
// Sorted.
constexpr auto referenceProperties = std::to_array<std::string_view>({"addressEntity",
                                                                      "agent",
                                                                      "ancestors",
                                                                      "asset",
                                                                      "associate",
                                                                      "bankForeign",
                                                                      "bankRub",
                                                                      "beneficiary",
                                                                      "beneficiaryAccount",
                                                                      "callForTenders",
                                                                      "caller",
                                                                      "candidate",
                                                                      "case",
                                                                      "client",
                                                                      "contract",
                                                                      "contractHolder",
                                                                      "creditor",
                                                                      "debtor",
                                                                      "declarant",
                                                                      "director",
                                                                      "document",
                                                                      "emitters",
                                                                      "employee",
                                                                      "employer",
                                                                      "endLocation",
                                                                      "entity",
                                                                      "holder",
                                                                      "inReplyToEmail",
                                                                      "inReplyToMessage",
                                                                      "involved",
                                                                      "issuer",
                                                                      "match",
                                                                      "member",
                                                                      "object",
                                                                      "onBehalfOf",
                                                                      "operator",
                                                                      "organization",
                                                                      "organizer",
                                                                      "owner",
                                                                      "parent",
                                                                      "participant",
                                                                      "party",
                                                                      "payer",
                                                                      "payerAccount",
                                                                      "person",
                                                                      "pictured",
                                                                      "post",
                                                                      "predecessor",
                                                                      "project",
                                                                      "proof",
                                                                      "receiver",
                                                                      "recipientAccount",
                                                                      "recipients",
                                                                      "relative",
                                                                      "resolved",
                                                                      "senderAccount",
                                                                      "startLocation",
                                                                      "successor",
                                                                      "supplier",
                                                                      "taxee",
                                                                      "tenderers",
                                                                      "transport",
                                                                      "vehicle"});

bool isSameWord(std::string_view schema, std::string_view name)
{
    if (schema == name || name.empty() || (schema[0] | 0x20) != (name[0] | 0x20))
        return schema == name;
    std::string word = asciiLower(name);
    std::erase_if(word, [](char c) { return c == ' ' || c == '_'; });
    return word.size() == schema.size() && word == asciiLower(schema);
}

} // namespace

const EdgeSchema* edgeSchemaNamed(std::string_view name)
{
    const auto* found = std::find_if(edgeSchemata.begin(), edgeSchemata.end(),
                                     [&](const EdgeSchema& one) { return isSameWord(one.name, name); });
    return found == edgeSchemata.end() ? nullptr : found;
}

std::string_view nodeSchemaNamed(std::string_view name)
{
    const auto* found = std::find_if(nodeSchemata.begin(), nodeSchemata.end(),
                                     [&](std::string_view one) { return isSameWord(one, name); });
    return found == nodeSchemata.end() ? std::string_view() : *found;
}

bool isReference(std::string_view property)
{
    return std::binary_search(referenceProperties.begin(), referenceProperties.end(), property);
}

std::optional<Value> typedValue(std::string_view property, std::string_view text)
{
    if (property == "date" || property.ends_with("Date") || property.ends_with("At") ||
        property.ends_with("Deadline")) {
        if (Value date = dateOrText(text); date.view().kind() != ValueKind::Text)
            return date;
        // Lines made by hand have other spellings, of which those that mean only one day are taken.
        const auto dayFirst = readDateCell(text, true);
        const auto monthFirst = readDateCell(text, false);
        if (dayFirst.has_value() == monthFirst.has_value() && (!dayFirst || dayFirst != monthFirst))
            return std::nullopt;
        return dateOrText(dayFirst ? *dayFirst : *monthFirst);
    }
    const bool isAmount =
        property.starts_with("amount") || property == "balance" || property == "maxBalance" || property == "percentage";
    return isAmount ? Value::spelled(ValueKind::Decimal, withoutOuterSpace(text)) : Value::text(text);
}

std::vector<ValueView> valuesUnder(ValueView value)
{
    const bool isMany = value.kind() == ValueKind::Several || value.kind() == ValueKind::List;
    return isMany ? value.items() : value.kind() == ValueKind::Null ? std::vector<ValueView>() : std::vector{value};
}

} // namespace skein::ftm

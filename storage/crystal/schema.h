#pragma once

#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"
#include "storage/io/file_system.h"
#include "storage/notice.h"

#include <QStringList>

namespace skein::crystal {

/// What the properties of vertices and edges of certain types must be.
struct Schema {
    struct Rule {
        Kind kind = Kind::Node;
        QString type;
        QString key;
        QString valueType; // one of valueTypes(), or another spelling of it
        bool isRequired = false;

        friend bool operator==(const Rule&, const Rule&) = default;
    };

    /// The names in the file, each with words for users.
    static std::vector<std::pair<QString, QString>> valueTypes();
    static QString mainSpellingOf(const QString& valueType);
    /// From schema.json, or from Crystal's configuration file.
    static Result<Schema> read(FileSystem& files, const QString& path, bool isConfiguration);
    std::string toText() const;

    /// Refuses the whole batch for the first change that breaks a rule.
    Status check(const ChangeSet& changes) const;
    std::vector<Notice> violationsIn(const Snapshot& graph) const;

    std::vector<Rule> rules;

    friend bool operator==(const Schema&, const Schema&) = default;
};

} // namespace skein::crystal

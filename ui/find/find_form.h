#pragma once

#include "model/find/findings.h"

#include <QWidget>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace skein {

/// What to find, chosen by pointing and clicking.
class FindForm : public QWidget {
    Q_OBJECT

public:
    using Mode = FindMode;

    FindForm();

    Mode mode() const;
    bool isFiltering() const { return mode() <= Mode::Edges; }
    /// Whose labels or types, and properties, the form offers.
    Kind kind() const { return mode() == Mode::Nodes ? Kind::Node : Kind::Edge; }
    ElementFilter filter() const;
    Walk walk() const;
    Name weight() const;
    /// What is chosen stays chosen.
    void offer(const QStringList& labelsOrTypes, const std::vector<Name>& keys);
    void reset();

signals:
    void changed();

private:
    struct ConditionRow {
        QComboBox* key;
        QComboBox* test;
        QLineEdit* text;
    };

    QComboBox* choice(const char* name, const QString& accessibleName, const QStringList& items = {});
    void addCondition();
    void follow();

    QFormLayout* m_rows;
    QComboBox* m_mode;
    QComboBox* m_sort;
    QComboBox* m_order;
    QComboBox* m_weight;
    QComboBox* m_direction;
    QComboBox* m_labelOrType;
    QSpinBox* m_depth;
    std::vector<ConditionRow> m_conditions;
};

} // namespace skein

#pragma once

#include <QTableView>
#include <functional>

namespace skein {

/// A two-line list of any length, whose rows are made as they are painted.
class LazyList : public QTableView {
    Q_OBJECT

public:
    struct Row {
        QIcon icon;
        QString title;
        QString detail = {};
        bool isHeading = false;
    };
    using RowAt = std::function<Row(size_t)>;

    LazyList(const char* name, const QString& accessibleName);

    /// Keeps the scroll position. `rowAt` must own what it reads.
    void setRows(size_t count, RowAt rowAt, std::optional<size_t> current = {});
    std::optional<size_t> currentRow() const;
    /// Without rowChosen().
    void setCurrentRow(std::optional<size_t> row);

signals:
    void rowChosen(size_t row);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    class Rows;
    Rows* m_rows;
    bool m_isQuiet = false;
};

} // namespace skein

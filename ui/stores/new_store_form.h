#pragma once

#include "model/job.h"
#include "storage/store.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace skein {

struct TextQuestion;

/// The name, place and format of a new store.
class NewStoreForm : public QWidget {
    Q_OBJECT

public:
    explicit NewStoreForm(const QString& suggestedName, const QString& suggestedPlace = {});

    bool isValid() const { return m_isValid; }
    QString path() const;
    CreateOptions options() const;
    void setFormat(const QString& format);
    /// For the next form, unless this one was given a place.
    void rememberPlace() const;
    /// One more question, after the name.
    void addRow(const QString& label, QWidget* field);

signals:
    void validityChanged();
    void formatChanged();

private:
    void check();
    void setProblem(const QString& problem);

    QLineEdit* m_name;
    QLineEdit* m_place;
    QComboBox* m_format;
    QLabel* m_problem;
    bool m_offersUsualPlace;
    bool m_isValid = true;
    Job m_job;
};

/// Opens a dialog around the form, which it takes over. `create` is called only while the form is valid.
void askForNewStore(QWidget& window, const TextQuestion& question, NewStoreForm* form,
                    const std::function<void()>& create);

} // namespace skein

#pragma once

#include "model/document.h"
#include "ui/views/range_fields.h"
#include "ui/views/range_slider.h"

#include <QFrame>

class QCheckBox;
class QComboBox;
class QLabel;
class QToolButton;

namespace skein {

/// Under the canvas: narrows the view to when things happened, which is not when they were recorded.
class TimeBar : public QFrame {
    Q_OBJECT

public:
    explicit TimeBar(Document& document);

    /// Opens on the graph's commonest date.
    void toggle();

signals:
    void historyAsked();

private:
    void change(const std::function<void(TimeFilter&)>& edit, bool continues = false);
    void findKeys(bool opens);
    void present();
    void setPlaying(bool playing);

    Document& m_document;
    std::vector<Name> m_keys;
    QComboBox* m_key;
    QComboBox* m_until;
    RangeFields* m_fields;
    RangeSlider* m_slider;
    QToolButton* m_play;
    QCheckBox* m_undated;
    QLabel* m_advice;
    QTimer m_player;
    Job m_job;
};

} // namespace skein

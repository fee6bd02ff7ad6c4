//! Each type is stored as a plain form with a version, and checked as it is loaded.

use serde::{Deserialize, Serialize};

use crate::raw::saved::{
    VERSION, at, grid_from, read_version, result_shape, rows_of, shape_from, sides_of,
};
use crate::raw::{SavedGrid, memory};
use crate::{CellSet, DistanceMap, Error, Grid};

/// Stores a type as another, which has the methods `of` and `restore`.
#[doc(hidden)]
#[macro_export]
macro_rules! stored_as {
    ($Type:ty, $Saved:ty) => {
        impl serde::Serialize for $Type {
            fn serialize<S: serde::Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
                let saved = <$Saved>::of(self).map_err(<S::Error as serde::ser::Error>::custom)?;
                serde::Serialize::serialize(&saved, writer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $Type {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                let saved: $Saved = serde::Deserialize::deserialize(reader)?;
                saved.restore().map_err(serde::de::Error::custom)
            }
        }
    };
}

stored_as!(Grid, SavedGrid);
stored_as!(CellSet, SavedSet);
stored_as!(DistanceMap, SavedDistances);

#[derive(Serialize, Deserialize)]
#[serde(rename = "CellSet", deny_unknown_fields)]
struct SavedSet {
    #[serde(deserialize_with = "read_version")]
    version: u32,
    shape: Vec<usize>,
    /// `o` for a member, and `.` for any other cell.
    rows: Vec<String>,
}

impl SavedSet {
    fn of(set: &CellSet) -> Result<Self, Error> {
        let rows = rows_of(set.shape, ['.', 'o'], &|cell| set.contains(cell))?;
        Ok(Self { version: VERSION, shape: sides_of(set.shape), rows })
    }

    fn restore(self) -> Result<CellSet, Error> {
        let (mut set, shape) = (CellSet::default(), result_shape(&self.shape)?);
        if shape.cell_count() > 0 || !self.rows.is_empty() {
            let members = grid_from("rows", shape_from(&self.shape)?, ['.', 'o'], &self.rows)?;
            set.reset(&members)?.copy_from_slice(members.words());
        }
        Ok(set)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "DistanceMap", deny_unknown_fields)]
struct SavedDistances {
    #[serde(deserialize_with = "read_version")]
    version: u32,
    shape: Vec<usize>,
    values: Vec<u32>,
}

impl SavedDistances {
    fn of(map: &DistanceMap) -> Result<Self, Error> {
        let values = memory::collect(map.values.iter().copied())?;
        Ok(Self { version: VERSION, shape: sides_of(map.shape), values })
    }

    fn restore(self) -> Result<DistanceMap, Error> {
        let shape = result_shape(&self.shape)?;
        shape.require_len(self.values.len()).map_err(at("values"))?;
        Ok(DistanceMap::from_values(shape, self.values))
    }
}
